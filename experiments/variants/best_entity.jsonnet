// headptr, decoded by the likeliest entity. The paper takes the likeliest single position.
(import '../headptr.jsonnet') {
  model+: { network+: { decoding: 'entity' } },
}
