// The encoder, features and training that every network shares.
local env = import 'environment.libsonnet';
local by_profile = env.by_profile;

(import 'data.libsonnet') {
  // Epochs of the cpu profile. The sample's documents are few and short, KoCoNovel's many.
  cpu_epochs:: if env.corpus == 'sample' then 40 else if env.is_fiction then 4 else 8,

  model+: {
    network: {
      encoder: { name: env.encoder } + by_profile(
        cpu={},
        paper={ fine_tune: true, layers: [-1] },
        tiny={ cache: false },
      ),
      inputs: by_profile(
        cpu={ feature_size: 16, projection: 128, dropout: 0.1 },
        paper={ feature_size: 320, dropout: 0.1 },  // Five features make the paper's 1,600.
        tiny={ feature_size: 4, dropout: 0.0 },
      ) + {
        markers: $.markers,
        features: {
          word_boundary: true,
          morpheme_boundary: true,
          dependency: true,
          entity: true,
          head_distance: true,
          tag: true,
        },
      },
      dropout: by_profile(cpu=0.1, paper=0.1, tiny=0.0),
      pairs: false,
    },
  },
  include_in_archive: ['encoder'],

  data_loader: { batch_size: 1, shuffle: true },
  trainer: {
    num_epochs: by_profile(cpu=$.cpu_epochs, paper=70, tiny=2),
    // The paper's batch of 6, one document at a time to save memory.
    num_gradient_accumulation_steps: by_profile(cpu=1, paper=6, tiny=1),
    optimizer: { type: 'adamw', lr: by_profile(cpu=3e-3, paper=5e-5, tiny=1e-2), weight_decay: 0.01 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: by_profile(cpu=50, paper=0, tiny=0) },
    grad_norm: 5.0,
    validation_metric: '+conll',
    cuda_device: by_profile(cpu=-1, paper=null, tiny=-1),  // null takes a GPU if there is one.
    checkpointer: { keep_most_recent_by_count: 1 },
    run_confidence_checks: false,
  },
}
