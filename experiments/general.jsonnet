// The network of `general`: a head linker over nine layers of XLM-R, the top five tuned by LoRA.
local env = import 'lib/environment.libsonnet';
local tiny = env.profile == 'tiny';

(import 'lib/neural.libsonnet') {
  model+: {
    type: 'head_linker',
    network: {
      encoder: {
        name: env.encoder_or('FacebookAI/xlm-roberta-base'),
        layers: [if tiny then 2 else 9],
        adapter_rank: if tiny then 2 else 64,
        adapter_layers: if tiny then 1 else 5,
        embed: false,
      },
      // KoCoNovel labels people alone. Its marker lets one model learn both conventions.
      inputs: { feature_size: if tiny then 4 else 24, dropout: if tiny then 0 else 0.1, markers: ['open', 'koconovel'] },
      dropout: self.inputs.dropout,
      size: if tiny then 32 else 256,
      pair_size: if tiny then 16 else 128,
      layers: if tiny then 1 else 2,
      steps: ['different_people'],
      decoding: if tiny then {} else { links: { least: 0.3 }, subjects: { least: 0.6 } },
    },
  },
  trainer+: { optimizer: { type: 'adamw', lr: if tiny then 1e-2 else 4e-4 } },
}
