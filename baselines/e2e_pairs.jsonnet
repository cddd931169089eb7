// e2e with string match and distance on each pair.
(import 'e2e.jsonnet') {
  model+: { network+: { pairs: true } },
}
