// The head-pointer with string match and distance on each pair.
(import 'headptr.jsonnet') {
  model+: { network+: { pairs: true } },
}
