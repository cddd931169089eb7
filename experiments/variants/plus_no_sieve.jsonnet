// headptr_plus without the sieve's links, as features or to fall back on.
(import '../headptr_plus.jsonnet') {
  model+: { network+: { sieve: null } },
}
