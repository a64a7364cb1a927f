#include "oracle/memory/history.h"

Term split_offset(Term offset, Term *constant) {
  bool is_sum = offset->op == TERM_ADD && term_is_constant(offset->args[1]);
  *constant = is_sum ? offset->args[1] : term_is_constant(offset) ? offset : term_like(offset, 0);
  return is_sum ? offset->args[0] : term_is_constant(offset) ? NULL : offset;
}

Term offset_plus(Term offset, Term bytes) {
  Term first_constant;
  Term second_constant;
  Term first = split_offset(offset, &first_constant);
  Term second = split_offset(bytes, &second_constant);
  Term constant = term_add(first_constant, second_constant);
  Term rest = first && second ? term_add(first, second) : first ? first : second;
  return rest ? term_add(rest, constant) : constant;
}

Term offset_distance(Term to, Term from) {
  Term to_constant;
  Term from_constant;
  Term to_rest = split_offset(to, &to_constant);
  Term from_rest = split_offset(from, &from_constant);
  Term constant = term_sub(to_constant, from_constant);
  if (to_rest == from_rest)
    return constant;
  for (int i = 0; to_rest && to_rest->op == TERM_ADD && i < 2; i++)
    if (to_rest->args[i] == from_rest)
      return term_add(to_rest->args[!i], constant);
  Term zero = term_like(to, 0);
  return term_add(term_sub(to_rest ? to_rest : zero, from_rest ? from_rest : zero), constant);
}

Place place_after(Place place, uint64_t bytes) {
  if (bytes)
    place.offset = offset_plus(place.offset, term_like(place.offset, (int64_t)bytes));
  return place;
}

Term ranges_overlap(Term a, Term a_size, Term b, Term b_size) {
  Term distance = offset_distance(a, b);
  return term_or(term_ult(distance, b_size), term_ult(term_neg(distance), a_size));
}
