// Table 5: GRU with 2 layers.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { cell: 'gru' } } },
}
