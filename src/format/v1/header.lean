-- gen-lean format 1
--
-- A proof that a model of the ARC-AGI-3 game {{ syntax::string(game) }} agrees with recordings of real play.
-- It is generated: change the model and build again. `lean Game.lean` checks it, and
-- `gen-lean verify` checks it without taking its word for anything.
--
-- In order: the claims, the recorded play, the library, the model, the checks, the theorems.
--
-- The SHA-256 of each input, with recordings uncompressed:
{%- for (path, digest) in inputs %}
-- {{ digest }}  {{ syntax::string(path) }}
{%- endfor %}

