// Table 5: LSTM with 2 layers.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { cell: 'lstm' } } },
}
