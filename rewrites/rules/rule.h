// A parsed rule: the one description that the rewriter and the prover both work from.
//
// A rule acts lane by lane, so it is typed by lane types, and what holds for scalars holds for
// vectors. It applies at a typing only if its source and its target are both well typed there.
#ifndef FOLDCHECK_REWRITES_RULES_RULE_H
#define FOLDCHECK_REWRITES_RULES_RULE_H

#include "oracle/ir/module.h"
#include "oracle/ir/signature.h"

enum { LIMIT_RULE_NODES = 256, LIMIT_RULE_FILE_BYTES = 4 << 20 };

typedef enum {
  // Leaves. Each input and each named constant is one node, however often it is mentioned.
  NODE_INPUT,    // x: any value
  NODE_CONSTANT, // A: any constant
  NODE_LITERAL,  // `name` is its spelling; an integer wraps
  NODE_WIDTH,    // of its argument's type, or else of its own
  NODE_POISON,
  NODE_UNDEF,
  NODE_FUNCTION,  // of constants, or in a condition of inputs too
  NODE_OPERATION, // one instruction
  NODE_MEMBER,    // result `position` of an operation with several, or that member of a struct
  NODE_STRUCT,    // {a, b} as the target: a struct or several results, as the source has
} NodeKind;

typedef struct RuleFunction RuleFunction;

typedef enum {
  MODIFIER_VARIABLE, // `value` is an index into Rule.variables
  MODIFIER_PREDICATE,
  MODIFIER_FLAG,
  MODIFIER_SWAPPED, // these two are of the predicate `left`
  MODIFIER_INVERTED,
  MODIFIER_BOTH, // these two are of the flags `left` and `right`
  MODIFIER_EITHER,
} ModifierKind;

// A predicate, or flags, that depend on what is matched (rules/modifiers.h).
typedef struct Modifier {
  ModifierKind kind;
  uint32_t value;
  struct Modifier *left, *right;
} Modifier;

// A predicate, or the flags that all of its operations in the source have.
typedef struct {
  const char *name;             // NULL for bare alternatives, such as eq|ne
  const Predicates *predicates; // NULL for flags
  uint32_t allowed;             // a bit for each predicate, or OpFlag bits
  bool is_listed;               // the rule gives alternatives, one of which must be there
  uint32_t offset;              // in the file
} ModifierVariable;

typedef struct RuleNode {
  NodeKind kind;
  uint32_t id; // its index in Rule.nodes; arguments come first
  LIST(struct RuleNode *) args;
  const char *name;             // of a leaf or a shared subterm; else NULL
  const RuleFunction *function; // rules/functions.h
  const OpInfo *op;
  const Type *element; // what a getelementptr steps over
  uint32_t flags, predicate, position;
  // NULL unless they are open. `predicate` is then one that it may be, and `flags` the fixed ones.
  Modifier *open_predicate, *open_flags;
  // Indexes into Rule.types: one, or one for each result or member of a struct.
  uint32_t types[SIGNATURE_MOST_TYPES], type_count;
  bool is_struct;
  bool in_source, in_target; // as a value, not just as a part of a constant expression
  bool is_constant;          // a leaf or function that involves no input
  bool is_immediate;         // a literal that the operation's signature requires to be one
  const char *annotation;
  uint32_t offset; // in the file
} RuleNode;
typedef LIST(RuleNode *) RuleNodes;

// A lane type. Types that must be equal are one variable.
typedef struct {
  const char *name;  // as annotated, else made up
  const Type *fixed; // NULL if it is free
  uint32_t classes;  // the kinds of lane (TypeClass) that all its operations take in real tools
} TypeVariable;

// How the width of type `u` relates to that of type `t`.
typedef struct {
  uint32_t t, u;
  TypeRelation relation; // RELATION_WIDER, NARROWER, OTHER_WIDTH or SAME_WIDTH
} WidthRelation;

typedef struct Rule {
  const char *name, *file;
  uint32_t line;
  RuleNodes nodes;
  RuleNode *source, *target;
  RuleNode *condition;         // NULL if there is none
  RuleNodes inputs, constants; // in order of first mention
  LIST(TypeVariable) types;
  LIST(WidthRelation) relations;
  LIST(ModifierVariable) variables;
  // For a compiler's own pattern, which builds its target whatever the types: the same rule with
  // its source as the target, and so with every typing that it matches. Else NULL.
  const struct Rule *matcher;
  bool is_llvm; // every operation is LLVM's
  bool has_pointers;
  bool has_facts; // the condition mentions inputs or counts uses
} Rule;
typedef LIST(const Rule *) Rules;

// Adds the rules of a file's text to `rules`. On failure returns false and sets `*error` to lines
// that give the file, line and column, and show a caret. The text is copied.
bool rules_parse(Arena *arena, const char *file, const char *text, size_t size, Rules *rules,
                 const char **error);

// The same for the text after `rule NAME:` of a compiler's own pattern, which is meant for every
// type that its operations take, floats too. Returns NULL on failure.
Rule *rule_parse_pattern(Arena *arena, const char *text, const char **error);
// Takes the name from each subterm that is mentioned once, so that it is printed in its place.
void rule_drop_needless_names(Rule *rule);

// As a rule file would have it, so that it parses again.
void rule_print(FILE *out, const Rule *rule);
// All but its name, on one line.
const char *rule_summary(Arena *arena, const Rule *rule);
const char *rule_node_text(Arena *arena, const Rule *rule, const RuleNode *node);
// The shortest text that a rule reads as this float. Every NaN is `nan()`.
const char *float_literal(Arena *arena, FloatFormat format, uint64_t bits);
// The names of OpFlag bits.
const char *flag_list(Arena *arena, uint32_t flags, const char *separator);

// Whether the two are written alike, annotations and names of subterms apart.
bool rule_nodes_alike(const RuleNode *a, const RuleNode *b);

// Whether it computes lane by lane, and so may be a NODE_OPERATION.
bool op_fits_rules(const OpInfo *op);
// Its row takes any number of indexes, and so has no signature. In a rule it takes one.
static inline bool op_is_element_pointer(const OpInfo *op) { return op->flags & FLAG_INBOUNDS; }
static inline const char *rule_signature(const OpInfo *op) {
  return op_is_element_pointer(op) ? "TU>T" : op->signature;
}
static inline bool element_fits_rules(const Type *type) {
  return type_in_class(type, TYPES_STANDARD | TYPES_FLOAT | TYPES_SCALAR);
}
// Rules on pointers are proved with LLVM's default layout.
#define POINTER_ASSUMPTION "pointers have 64 bits and null is no address"

typedef LIST(const OpInfo *) RuleOperations;
// The operation that gives the source's results, or the member that it is.
const OpInfo *rule_root_operation(const Rule *rule);
// The distinct operations of the source, the root first.
RuleOperations rule_source_operations(Arena *arena, const Rule *rule);

// A proof may pick what a freeze in the source gives, which is right only if nothing outside the
// pattern sees the choice, and if it is made afresh each time that the root runs. So a node below
// the root that holds a choice must be in the root's block, with just this many uses. Others have
// 0.
typedef struct {
  uint16_t of[LIMIT_RULE_NODES];
} ChoiceUses;
ChoiceUses rule_choice_uses(const Rule *rule);

// A typing gives each of Rule.types a lane type, the fixed ones their own.
typedef const Type *const *Typing;

// Every lane type of this width that real tools take for the variable, the usual one first. Types
// that differ only in a sign that the operations ignore count once. Returns how many.
enum { MOST_TYPE_CHOICES = 4 };
uint32_t rule_type_choices(const Rule *rule, uint32_t variable, uint32_t width,
                           const Type *choices[MOST_TYPE_CHOICES]);
// Whether every type that the variable can be is a float.
bool rule_type_is_float(const Rule *rule, uint32_t variable);
bool widths_related(TypeRelation relation, uint32_t t_width, uint32_t u_width);
// Whether the widths obey Rule.relations. The rule has a meaning at any such typing, whether or not
// its dialect has those types; function_verify on an instance tells that.
bool rule_admits(const Rule *rule, Typing typing);

#endif
