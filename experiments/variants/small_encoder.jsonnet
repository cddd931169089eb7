// headptr on the encoder of `korcoref pretrain --preset small -o runs/encoders/small`.
(import '../headptr.jsonnet') {
  model+: { network+: { encoder+: { name: 'runs/encoders/small' } } },
}
