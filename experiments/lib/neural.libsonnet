// The encoder, features and training that every network shares.
local env = import 'environment.libsonnet';
local by_profile = env.by_profile;

(import 'data.libsonnet') {
  // Every network has one budget, counted in updates. An "epoch" is a fixed number of them, after
  // which dev is scored. The paper's 70 epochs of 2,819 documents, 6 at once, are 470 updates each.
  cpu_epochs:: env.about.rounds,

  model+: {
    network: {
      encoder: { name: env.encoder } + by_profile(
        cpu={},
        paper={ fine_tune: true, layers: [-1] },
        tiny={ cache: false },
      ),
      inputs: by_profile(
        cpu={ feature_size: 16, projection: 128, dropout: 0.1 },
        // Five features make the paper's 1,600. So many start small, or they drown the encoder.
        paper={ feature_size: 320, feature_scale: 0.1, dropout: 0.1 },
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

  data_loader: {
    batch_size: by_profile(cpu=1, paper=6, tiny=1),
    batches_per_epoch: by_profile(cpu=env.about.round, paper=470, tiny=null),
    shuffle: true,
  },
  trainer: {
    num_epochs: by_profile(cpu=$.cpu_epochs, paper=70, tiny=2),
    patience: by_profile(cpu=4, paper=10, tiny=null),
    num_gradient_accumulation_steps: 1,
    optimizer: {
      type: 'adamw',
      lr: by_profile(cpu=3e-3, paper=5e-5, tiny=1e-2),
      weight_decay: 0.01,
      // The published rate is one for fine-tuning. The layers above the encoder start from nothing.
      [if env.profile == 'paper' then 'parameter_groups']: [[['^(?!.*\\.encoder\\.)'], { lr: 3e-4 }]],
    },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: by_profile(cpu=50, paper=1000, tiny=0) },
    grad_norm: 5.0,
    validation_metric: '+conll',
    cuda_device: by_profile(cpu=-1, paper=null, tiny=-1),  // null takes a GPU if there is one.
    checkpointer: { keep_most_recent_by_count: 1 },
    run_confidence_checks: false,
  },
}
