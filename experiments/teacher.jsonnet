// The teacher of `general`: twenty layers of XLM-R large, all tuned. It needs a GPU.
local env = import 'lib/environment.libsonnet';

(import 'general.jsonnet') {
  model+: {
    network+: {
      encoder: {
        name: env.encoder_or('FacebookAI/xlm-roberta-large'),
        layers: [if env.profile == 'tiny' then 2 else 20],
        fine_tune: true,
      },
    },
  },
  trainer+: { optimizer+: { lr: 3e-5 } },
}
