// Table 7, which is cumulative: without the dependency feature.
(import 'no_entity.jsonnet') {
  model+: { network+: { inputs+: { features+: { dependency: false } } } },
}
