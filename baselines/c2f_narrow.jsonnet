// c2f with harder pruning than published, which is cheaper: spans of up to 10, 0.15 kept a morpheme.
(import 'c2f.jsonnet') {
  model+: { network+: { max_width: 10, spans_per_morpheme: 0.15 } },
}
