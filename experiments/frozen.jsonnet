// A head linker over eight frozen layers of XLM-R, which a CPU can train.
local env = import 'lib/environment.libsonnet';

(import 'general.jsonnet') {
  model+: {
    network+: {
      encoder+: { layers: [if env.profile == 'tiny' then 2 else 8], adapter_rank: null, adapter_layers: null },
    },
  },
}
