// Table 5: LSTM with 1 layer.
(import '../headptr.jsonnet') {
  model+: { network+: { rnn+: { cell: 'lstm', layers: 1 } } },
}
