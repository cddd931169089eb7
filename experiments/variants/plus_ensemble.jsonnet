// Three seeds of headptr_plus as one archive: the packaged models. Train the three first.
local member = import '../headptr_plus.jsonnet';

(import '../lib/ensemble.libsonnet')(
  [member, member, member],
  ['headptr_plus', 'headptr_plus-2', 'headptr_plus-3'],
)
