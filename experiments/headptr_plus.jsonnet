// Our head model. Heads point backwards over heads, and any earlier mention is a right answer.
local env = import 'lib/environment.libsonnet';
local by_profile = env.by_profile;

(import 'lib/neural.libsonnet') {
  trainer+: { optimizer+: { lr: by_profile(cpu=2e-3, paper=5e-5, tiny=1e-2) } },

  model+: {
    type: 'head_ranker',
    network+: {
      encoder+: { name: env.encoder_or('FacebookAI/xlm-roberta-base') },
      inputs+: by_profile(cpu={ projection: 192, dropout: 0.3 }, paper={ feature_size: 32, feature_scale: 0.3 }, tiny={}),
      dropout: by_profile(cpu=0.2, paper=0.3, tiny=0.0),
      rnn: { cell: 'lstm', layers: 1, size: by_profile(cpu=64, paper=200, tiny=8) },
      scorer: by_profile(
        cpu={ size: 128, layers: 2, feature_size: 16 },
        paper={ size: 256, layers: 2, feature_size: 20 },
        tiny={ size: 16, layers: 1, feature_size: 4 },
      ),
      mention_size: by_profile(cpu=128, paper=512, tiny=16),
      max_starts: 8,
      heads_per_morpheme: if env.is_fiction then 0.1 else 0.15,
      max_antecedents: 150,
      pairs: true,
      agreement: true,
      forms: true,
      head_rnn: true,
      sieve: if env.is_fiction then 'people' else 'all',
      // These change little on dev, and help on kinds of text that the corpus lacks. On fiction
      // the network knows speakers better than the rule does.
      steps: if self.sieve == null then [] else [{
        type: 'fallback',
        mentions: $.model.network.sieve,
        passes: (if env.is_fiction then [] else ['speaker'])
                + ['name_and_title', 'abbreviation', 'proper_head', 'reflexive', 'pronoun'],
      }],
      learn_names: true,
    },
  },
}
