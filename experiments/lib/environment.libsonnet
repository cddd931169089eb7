// The environment variables that every config reads, with their defaults.
local variable(name, default) = if std.extVar(name) == '' then default else std.extVar(name);
local choice(name, choices) =
  local value = std.asciiLower(variable(name, choices[0]));
  if std.member(choices, value) then value
  else error '%s is "%s"; use one of: %s' % [name, value, std.join(', ', choices)];
local corpora = import 'corpora.libsonnet';
local seed = variable('KORCOREF_SEED', '1');

{
  corpus: variable('KORCOREF_CORPUS', 'sample'),
  profile: choice('KORCOREF_PROFILE', ['cpu', 'paper', 'tiny']),
  setting: choice('KORCOREF_SETTING', ['text', 'gold', 'ner']),
  encoder_or(default)::
    variable('KORCOREF_ENCODER', if self.profile == 'tiny' then 'tiny-random' else default),
  encoder: self.encoder_or('google-bert/bert-base-multilingual-cased'),
  seed:
    if std.length(seed) < 10 && std.stripChars(seed, '0123456789') == '' then std.parseInt(seed)
    else error 'KORCOREF_SEED is "%s"; use a whole number of up to 9 digits' % seed,

  // The corpus's row of corpora.libsonnet. A name may have a version, as in koconovel:whole.
  about: corpora.default + std.get(corpora.named, std.split(self.corpus, ':')[0], {}),
  is_fiction:
    if std.extVar('KORCOREF_FICTION') == '' then self.about.fiction
    else choice('KORCOREF_FICTION', ['true', 'false']) == 'true',
  // Picks this run's value from one for each profile.
  by_profile(cpu, paper, tiny):: { cpu: cpu, paper: paper, tiny: tiny }[self.profile],
}
