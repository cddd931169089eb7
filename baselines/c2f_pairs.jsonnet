// c2f with string match and distance on each pair.
(import 'c2f.jsonnet') {
  model+: { network+: { pairs: true } },
}
