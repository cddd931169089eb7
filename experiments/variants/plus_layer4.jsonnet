// headptr_plus on layer 4 of its encoder, which costs half of the usual layer 8.
local by_profile = (import '../lib/environment.libsonnet').by_profile;

(import '../headptr_plus.jsonnet') {
  model+: { network+: { encoder+: { layers: [by_profile(cpu=4, paper=4, tiny=1)] } } },
}
