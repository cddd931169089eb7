// Table 7, which is cumulative: without the entity feature.
(import 'no_head_distance.jsonnet') {
  model+: { network+: { inputs+: { features+: { entity: false } } } },
}
