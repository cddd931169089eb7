// headptr_plus without the training split's named entities as targets.
(import '../headptr_plus.jsonnet') {
  model+: { network+: { learn_names: false } },
}
