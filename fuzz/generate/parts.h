// What the files of the builder share with each other and with the mutator.
#ifndef FOLDCHECK_GENERATE_PARTS_H
#define FOLDCHECK_GENERATE_PARTS_H

#include "fuzz/generate/builder.h"

static inline Function *builder_function(const Builder *builder) { return builder->at.function; }
static inline Arena *builder_arena(const Builder *builder) {
  return function_arena(builder->at.function);
}
static inline bool builder_may(const Builder *builder, Feature feature) {
  return builder->vocabulary->features & feature;
}
static inline bool builder_chance(const Builder *builder, uint32_t percent) {
  return decide_chance(builder->decisions, percent);
}
static inline bool builder_decides(const Builder *builder, Chance chance) {
  return decide(builder->decisions, chance);
}
static inline uint32_t builder_below(const Builder *builder, uint32_t bound) {
  return decide_below(builder->decisions, bound);
}

// style.c. The functions that pick return NULL when there is nothing to pick.
void decide_style(Builder *builder);
const Word *decide_word_by_weight(const Builder *builder);
const Word *decide_word_that(const Builder *builder,
                             bool (*suits)(const Builder *, const OpInfo *));
// A scalar, or any type, of a TypeClass; mostly one of the style's.
const Type *decide_lane_type(const Builder *builder, uint32_t type_class);
const Type *decide_type(const Builder *builder, uint32_t type_class);
// The lane type of a visible value, of the class and not `except`.
const Type *decide_visible_lane(const Builder *builder, uint32_t type_class, const Type *except);
// A vector with these lanes, mostly of the style's shape.
const Type *decide_vector_type(const Builder *builder, const Type *lane);
uint32_t decide_lane_count(const Builder *builder);
// A vector of two dimensions with such rows.
const Type *decide_rows(const Builder *builder, const Type *row);

// literals.c. What an operand must be for its operation to be defined, as most constants are.
typedef struct {
  bool nonzero;
  uint64_t bound;  // 0 for none
  uint32_t idioms; // how often, in percent, it is 0, 1 or -1, as in 0 - x, 1 << x and x < 0
} Domain;
Domain operand_domain(const OpInfo *op, uint32_t index, const Type *first_operand);
// `relative` may be NULL. The type must have constants.
const Constant *decide_constant(Builder *builder, const Type *type, Domain domain,
                                const Constant *relative);
ValueId build_constant_in(Builder *builder, const Type *type, Domain domain);
ValueId build_number(Builder *builder, const Type *type, int64_t number);

// builder.c
// Whether it compares values of the style's main type.
bool op_compares(const Builder *builder, const OpInfo *op);
// Whether it picks one of two values by a condition: a select or a branch.
bool op_chooses(const Builder *builder, const OpInfo *op);
// A visible value of the type, or NO_VALUE.
ValueId pick_visible(const Builder *builder, const Type *type);
// An operand at `index` of an operation whose own depth is `depth`.
ValueId build_operand(Builder *builder, const Word *user, uint32_t index, const Type *type,
                      Domain domain, uint32_t depth);
// A new parameter, while there is room for one.
ValueId build_other_variable(Builder *builder, const Type *type);
// Mostly gives a variable in place of a constant, for where that would fold the user away.
ValueId build_varying(Builder *builder, ValueId value);
// A copy of an instruction that differs from it in a small way, or whose operand does. NO_VALUE if
// the value has no such instruction, or its operands are not visible.
ValueId build_twin_of(Builder *builder, ValueId model);
// Sets the style for the parts of a choice, which the caller restores afterwards.
void decide_choice_style(Builder *builder);
// Inserts an instruction and makes its results visible, if it verifies.
bool builder_insert(Builder *builder, Instr *instr);
// The same after giving it its one result, which it returns, or else NO_VALUE.
ValueId builder_finish(Builder *builder, Instr *instr, const Type *result);
// Leaving a scope hides the values made since, except parameters of the function.
uint32_t builder_scope(const Builder *builder);
void builder_leave_scope(Builder *builder, uint32_t scope);
// An instruction like `original` but for its operands, with no results and in no block yet.
Instr *build_copy(Builder *builder, const Instr *original, const ValueId *operands);

// Adds the word's operation and what it needs, and returns a value of type `wanted`, or of any type
// if that is NULL. Returns NO_VALUE if it cannot.
typedef ValueId Build(Builder *builder, const Word *word, const Type *wanted, uint32_t depth);
// operations.c
Build build_operation;
// NULL if only a generator of its own can build the operation.
Build *op_build(const OpInfo *op);

// positions.c, rearrangements.c, regions.c, maps.c
Build build_extract_at, build_insert_at, build_reduction, build_multi_reduction,
    build_outer_product;
Build build_transpose, build_extract_slice, build_insert_slice, build_to_elements, build_lane_mask;
Build build_if, build_index_switch, build_execute_region, build_for, build_while, build_mask;
Build build_map, build_linearize, build_delinearize;
// A vector.reduction that is in no block yet, or NULL.
Instr *build_loose_reduction(Builder *builder, const Word *word, const Type *wanted,
                             uint32_t depth);
// Changes a number of the map, or all of it. The operation must have an operand.
void vary_map(Builder *builder, Instr *instr);

// choices.c
// A comparison for a choice between values of the type, which becomes the style's question. With
// `by_lane` it is one of vectors. May return NO_VALUE.
ValueId build_question(Builder *builder, const Type *arm, bool by_lane, uint32_t depth);
// An arm made from the style's question.
ValueId build_answer(Builder *builder, const Type *type, uint32_t depth);

// addresses.c
Build build_element_pointer, build_load, build_address_arithmetic;

// composites.c, control.c
Build build_shuffle, build_extract, build_insert, build_construct, build_branches, build_call;
// Moves the cursor to a new block.
BlockId enter_new_block(Builder *builder);
ValueId add_visible_parameter(Builder *builder, const Type *type);
// Steps a loop's counter, and returns whether to go on. NO_VALUE if the vocabulary cannot count.
ValueId build_count(Builder *builder, ValueId *counter);
// The value for the next trip, made of those that are visible.
ValueId build_loop_body(Builder *builder, const Type *type, uint32_t depth);
// A member of a visible composite, or NO_VALUE.
ValueId build_member(Builder *builder, ValueId composite, uint32_t index);
// Passes a value to an unknown function. Returns false if the vocabulary has no calls.
bool build_use(Builder *builder, ValueId value);

// variation.c
// These let a compiler change a result at will, so that few rewrites could then be called wrong.
enum { FLAGS_LOOSE = FLAG_ARCP | FLAG_CONTRACT | FLAG_AFN | FLAG_REASSOC };
uint32_t decide_flags(const Builder *builder, const Word *word);
// Drops its flags or toggles one, if it stays valid.
void vary_flags(Builder *builder, Instr *instr);
// Whether they are one value, or equal constants.
bool values_are_equal(const Function *function, ValueId a, ValueId b);
// Makes one small change to an instruction at the cursor: a flag, the predicate, the operation, the
// order of operands, an immediate or an operand. It stays valid.
void vary_instr(Builder *builder, Instr *instr);

// promises.c
bool decide_to_promise(const Builder *builder, const Type *type);
// For a load or an intrinsic.
void decide_result_attributes(const Builder *builder, Instr *instr, const Type *type);
// Replaces the attributes with some that suit the type.
void decide_attributes(const Builder *builder, const Type *type, ValueAttributes *attributes);

// Where there are no attributes: passes an integer through operations that bound it.
ValueId build_bounded(Builder *builder, ValueId value);

#endif
