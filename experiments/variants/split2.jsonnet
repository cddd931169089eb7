// Table 3: also train on windows of two sentences.
local by_profile = (import '../lib/environment.libsonnet').by_profile;

(import '../headptr.jsonnet') {
  dataset_reader+: {
    max_window: 2,
    // The paper takes every window. A frozen encoder's vectors for a sampled one are cut from the
    // whole document's, which are cached.
    windows_per_document: by_profile(cpu=2, paper=null, tiny=1),
    windows_keep_context: by_profile(cpu=true, paper=false, tiny=false),
  },
  // An update still sees about one whole document. With an update for each window, the short
  // ones, where few nouns have an entity, teach the model to point to the dummy.
  data_loader+: { batch_size: by_profile(cpu=3, paper=6, tiny=2) },
}
