// headptr_plus on an encoder half as wide as XLM-R, whose layers cost about a quarter.
local env = import '../lib/environment.libsonnet';
local minilm = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

(import '../headptr_plus.jsonnet') {
  model+: { network+: { encoder+: { name: env.encoder_or(minilm) } } },
}
