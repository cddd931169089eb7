// The network of the packaged `small`: six layers of multilingual MiniLM, all tuned. For a small
// file, set KORCOREF_ENCODER to a copy that scripts/cut_encoder.py made.
local env = import 'lib/environment.libsonnet';
local minilm = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

(import 'general.jsonnet') {
  model+: {
    network+: {
      encoder: {
        name: env.encoder_or(minilm),
        layers: [if env.profile == 'tiny' then 2 else 6],
        fine_tune: true,
        window: 256,
        overlap: 32,
      },
      inputs+: { dropout: 0 },
      [if env.profile != 'tiny' then 'least_mention']: 0.05,
      decoding+: if env.profile == 'tiny' then {} else { subjects: { least: 0.5 } },
    },
  },
  trainer+: { optimizer+: { lr: if env.profile == 'tiny' then 1e-2 else 2e-4 } },
}
