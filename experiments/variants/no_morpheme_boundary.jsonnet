// Table 7, which is cumulative: without the morpheme boundary feature.
(import 'no_word_boundary.jsonnet') {
  model+: { network+: { inputs+: { features+: { morpheme_boundary: false } } } },
}
