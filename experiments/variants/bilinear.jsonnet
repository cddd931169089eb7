// Table 4: bilinear attention, on one LSTM layer as in the paper.
(import 'lstm1.jsonnet') {
  model+: { network+: { attention: 'bilinear' } },
}
