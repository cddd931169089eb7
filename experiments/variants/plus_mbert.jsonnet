// headptr_plus on the encoder of the other systems.
(import '../headptr_plus.jsonnet') {
  model+: { network+: { encoder+: { name: (import '../lib/environment.libsonnet').encoder } } },
}
