// Table 5: GRU with 1 layer.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { cell: 'gru', layers: 1 } } },
}
