// Table 7, which is cumulative: without the head distance feature.
(import '../headptr.jsonnet') {
  model+: { network+: { inputs+: { features+: { head_distance: false } } } },
}
