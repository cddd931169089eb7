// Table 5: SRU with 1 layer.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { layers: 1 } } },
}
