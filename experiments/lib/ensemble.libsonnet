// Trained models as one archive. `members` are their configs and `folders` their runs.
function(members, folders) (import 'data.libsonnet') {
  dataset_reader+: { max_instances: 1 },
  model+: {
    type: members[0].model.type + '_ensemble',
    network: { members: [member.model.network for member in members] },
  },
  include_in_archive: ['encoder'],
  trainer: {
    type: 'korcoref_assemble',
    members: ['runs/%s/model.tar.gz' % folder for folder in folders],
  },
}
