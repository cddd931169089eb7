// c2f with the published pruning even in the tiny profile: spans of up to 30, and 0.4 kept a morpheme.
(import 'c2f.jsonnet') {
  model+: { network+: { max_width: 30, spans_per_morpheme: 0.4 } },
}
