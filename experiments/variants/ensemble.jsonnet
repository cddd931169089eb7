// Table 3: the four window models as one archive. Train split2 to split5 first.
local members = [
  import 'split2.jsonnet',
  import 'split3.jsonnet',
  import 'split4.jsonnet',
  import 'split5.jsonnet',
];

(import '../lib/data.libsonnet') {
  model+: {
    type: 'head_pointer_ensemble',
    network: { members: [member.model.network for member in members] },
  },
  dataset_reader+: { max_instances: 1 },
  include_in_archive: ['encoder'],
  trainer: {
    type: 'korcoref_assemble',
    members: ['runs/split%d/model.tar.gz' % size for size in [2, 3, 4, 5]],
  },
}
