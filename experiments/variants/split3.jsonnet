// Table 3: also train on windows of 2 to 3 sentences.
(import 'split2.jsonnet') {
  dataset_reader+: { max_window: 3 },
}
