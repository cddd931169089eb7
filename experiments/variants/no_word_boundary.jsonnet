// Table 7, which is cumulative: without the word boundary feature.
(import 'no_dependency.jsonnet') {
  model+: { network+: { inputs+: { features+: { word_boundary: false } } } },
}
