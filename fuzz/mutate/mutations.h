// The mutations. Each changes one place of a function, or returns false. It may leave the function
// invalid, or half changed when it returns false: mutate.c then throws the copy away.
#ifndef FOLDCHECK_MUTATE_MUTATIONS_H
#define FOLDCHECK_MUTATE_MUTATIONS_H

#include "fuzz/generate/parts.h"

typedef struct {
  Function *function;
  Instr *instr;          // the place, chosen at random
  const Function *donor; // may be NULL
  const Vocabulary *vocabulary;
  Decisions *decisions;
} Site;

// mutate.c
// Tidies a changed copy of `parent`, and says whether it is valid, new and of a size to keep.
bool finish_mutant(const Site *site, const Module *parent);

// site.c
Instr *pick_instr(const Function *function, Decisions *decisions);
// A builder with a small budget, in the style of the function.
Builder builder_before(const Site *site, const Instr *instr);
// One of the uses of the site's instruction, or NULL.
ValueId *pick_use(const Site *site);

// operands.c
bool mutate_vary(const Site *site);
bool mutate_commute(const Site *site);
bool mutate_constant(const Site *site);
bool mutate_many_constants(const Site *site);
bool mutate_many_flags(const Site *site);
bool mutate_reuse(const Site *site);
bool mutate_bypass(const Site *site);
bool mutate_promise(const Site *site);

// growth.c
bool mutate_regrow(const Site *site);
bool mutate_wrap(const Site *site);
bool mutate_twin(const Site *site);
bool mutate_add_use(const Site *site);
// Gives a value another use, before the site.
bool add_use(const Site *site, ValueId value);
bool mutate_idiom(const Site *site);
bool mutate_statement(const Site *site);
bool mutate_aliasing(const Site *site);
bool mutate_splice(const Site *site);

// unknown.c
bool mutate_attribute(const Site *site); // at an operation with no semantics
// Whether each operation with no semantics has the types of one in the parent or the donor.
bool unknowns_keep_their_types(const Function *mutant, const Function *parent,
                               const Function *donor);

// retype.c
bool mutate_types(const Site *site);
bool mutate_target(const Site *site);
// Turns one scalar type into another throughout.
bool retype_lanes(Function *function, const Type *from, const Type *to);
// The same for a shape, which is i1 or a vector of it.
bool retype_shape(Function *function, const Type *from, const Type *to);

#endif
