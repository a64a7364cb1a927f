// Guesses which terms are equal. A read of memory is taken to depend on its place alone.
#include "oracle/align/aligner.h"

#include "oracle/support/random.h"

static Bits sample(Arena *arena, Term term, uint32_t index, const Bits *args) {
  const Variable *variable = term->variable;
  Random random = random_stream(index, variable->index);
  for (uint32_t i = variable->is_deferred; i < term->arity; i++)
    random.state = random_next(&random) ^ bits_low_word(args[i]);
  if (variable->sampling == SAMPLE_RARE)
    return bits_from_word(arena, term->width, 0);
  uint64_t noise = random_next(&random);
  if (variable->sampling == SAMPLE_FLOAT)
    return bits_from_word(
        arena, term->width,
        float_from_double((FloatFormat)variable->sample_parameter, (double)(noise % 4096) / 8));
  uint32_t bits = term->width < 8 ? term->width : MIN(term->width - 1, 6 + 8 * index);
  return bits_from_word(arena, term->width, noise & width_mask(bits));
}

static const void *simulate_node(void *context, Term term) {
  Aligner *aligner = context;
  Bits *values = ARENA_ARRAY(aligner->arena, Bits, SAMPLE_COUNT);
  const Bits *of_args[3];
  for (uint32_t i = 0; i < term->arity; i++)
    of_args[i] = term_map_get(&aligner->samples, term->args[i]);
  for (uint32_t index = 0; index < SAMPLE_COUNT; index++) {
    Bits args[3];
    for (uint32_t i = 0; i < term->arity; i++)
      args[i] = of_args[i][index];
    values[index] = term_is_constant(term) ? term->value
                    : term->op == TERM_VARIABLE || term->op == TERM_APPLY
                        ? sample(aligner->arena, term, index, args)
                        : reference_operator(aligner->arena, term, args);
  }
  return values;
}

const Bits *simulate(Aligner *aligner, Term term) {
  return term_fold(aligner->arena, &aligner->samples, term, simulate_node, aligner);
}

uint64_t signature_of(Aligner *aligner, Term term) {
  const Bits *values = simulate(aligner, term);
  uint64_t signature = term->width;
  // Arithmetic that a pass has widened agrees in its low half, even where a sample overflows.
  uint32_t halves[SAMPLE_COUNT], any = 0;
  for (uint32_t i = 0; term->width == 64 && i < SAMPLE_COUNT; i++)
    any |= halves[i] = (uint32_t)values[i].word;
  if (any)
    return hash_bytes(halves, sizeof halves, signature);
  for (uint32_t i = 0; i < SAMPLE_COUNT; i++)
    signature = hash_bytes(bits_words(&values[i]), sizeof(uint64_t) * bits_word_count(term->width),
                           signature);
  return signature;
}
