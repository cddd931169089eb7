// headptr on the small encoder before its training: `--steps 0 -o runs/encoders/untrained`.
(import '../headptr.jsonnet') {
  model+: { network+: { encoder+: { name: 'runs/encoders/untrained' } } },
}
