// MLIR's declarative rewrite rules, from the records that `llvm-tblgen --dump-json` prints.
// See "Table-driven Declarative Rewrite Rule" in MLIR's documentation.
#include "rewrites/import/draft.h"

#include <jansson.h>
#include <stdlib.h>

enum { MOST_EITHERS = 3 };

typedef struct {
  const json_t *records, *pattern;
  Draft *draft;
  Map symbols;      // the text of each $name
  uint32_t swaps;   // a bit for each `either` whose operands are to be exchanged
  uint32_t eithers; // met so far, under operations that do not commute
} Reader;

// A dag, a record or nothing, with the $name that it has.
typedef struct {
  const json_t *value;
  const char *symbol;
} Argument;
typedef LIST(Argument) Arguments;

static const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static const json_t *record_of(const Reader *reader, const json_t *value) {
  return json_object_get(reader->records, text_at(value, "def"));
}

static const json_t *record_at(const Reader *reader, const json_t *object, const char *key) {
  return record_of(reader, json_object_get(object, key));
}

static bool is_a(const json_t *record, const char *class_name) {
  const json_t *classes = json_object_get(record, "!superclasses");
  for (size_t i = 0; i < json_array_size(classes); i++)
    if (strcmp(json_string_value(json_array_get(classes, i)), class_name) == 0)
      return true;
  return false;
}

static const char *shown(const json_t *value) {
  return *text_at(value, "printable") ? text_at(value, "printable") : "a literal";
}

static bool is_dag(const json_t *value) { return strcmp(text_at(value, "kind"), "dag") == 0; }

static bool is_directive(const json_t *dag, const char *name) {
  return strcmp(text_at(json_object_get(dag, "operator"), "def"), name) == 0;
}

static const char *symbol_named(const char *name) {
  return name && *name && strcmp(name, "_") != 0 ? name : NULL;
}

static Arguments arguments_of(const Reader *reader, const json_t *dag) {
  Arguments arguments = {0};
  const json_t *pairs = json_object_get(dag, "args");
  for (size_t i = 0; i < json_array_size(pairs); i++) {
    const json_t *pair = json_array_get(pairs, i), *value = json_array_get(pair, 0);
    const char *name = json_string_value(json_array_get(pair, 1));
    LIST_PUSH(reader->draft->arena, arguments,
              (Argument){json_is_null(value) ? NULL : value,
                         symbol_named(name ? name : text_at(value, "name"))});
  }
  return arguments;
}

// $name__1 is the second result of $name.
static size_t stem_length(const char *symbol) {
  const char *suffix = strstr(symbol, "__");
  bool is_numbered = suffix && suffix[2] && !suffix[2 + strspn(suffix + 2, "0123456789")];
  return is_numbered ? (size_t)(suffix - symbol) : strlen(symbol);
}

static const char *lookup(const Reader *reader, const char *symbol) {
  size_t stem = symbol ? stem_length(symbol) : 0;
  const char *text = symbol ? map_get(&reader->symbols, symbol, stem) : NULL;
  return text && symbol[stem]
             ? arena_format(reader->draft->arena, "%s[%s]", text, symbol + stem + 2)
             : text;
}

static const char *bind(Reader *reader, const char *symbol, const char *text) {
  if (!symbol)
    return text;
  if (lookup(reader, symbol))
    draft_refuse(reader->draft, "$%s, which names two things", symbol);
  map_put(reader->draft->arena, &reader->symbols, symbol, stem_length(symbol), text);
  return lookup(reader, symbol);
}

static const char *bound(const Reader *reader, const char *symbol) {
  const char *text = lookup(reader, symbol);
  if (!text)
    draft_refuse(reader->draft, "$%s, which nothing binds", symbol ? symbol : "_");
  return text;
}

// A name that comes again in the source asks for the same thing again.
static const char *variable(Reader *reader, const char *symbol, bool is_capital) {
  const char *text = lookup(reader, symbol);
  return text ? text : bind(reader, symbol, draft_name(reader->draft, symbol, is_capital));
}

static const char *own_name(const json_t *record) {
  return json_is_true(json_object_get(record, "!anonymous")) ? NULL : text_at(record, "!name");
}

static bool is_bound_by_name(const Reader *reader, const json_t *record) {
  return own_name(record) &&
         binding_of(reader->draft->arena, reader->draft->bindings, own_name(record));
}

// The C++ of a predicate is bound piece by piece, unless it is put together from text.
static const char *predicate_meaning(Reader *reader, const json_t *predicate, Strings arguments,
                                     const char *name) {
  Draft *draft = reader->draft;
  bool negates = is_a(predicate, "Neg");
  if (is_a(predicate, "CPred")) {
    const char *code = text_at(predicate, "predExpr"); // in parentheses that CPred adds
    code = arena_text(draft->arena, code + (*code != 0), MAX(strlen(code), 2) - 2);
    return draft_native(draft, own_name(predicate), code, arguments);
  }
  if (!negates && !is_a(predicate, "And") && !is_a(predicate, "Or")) {
    if (!name)
      draft_refuse(draft, "a constraint that has no name to bind; give it one with `def`");
    return draft_native(draft, NULL, name, arguments);
  }
  const json_t *children = json_object_get(predicate, "children");
  const char *text = json_array_size(children) ? "" : is_a(predicate, "Or") ? "false" : "true";
  for (size_t i = 0; i < json_array_size(children); i++) {
    const char *part =
        predicate_meaning(reader, record_of(reader, json_array_get(children, i)), arguments, name);
    text = arena_format(draft->arena, "%s%s%s(%s)", text,
                        !i                      ? ""
                        : is_a(predicate, "Or") ? " || "
                                                : " && ",
                        negates ? "!" : "", part);
  }
  return text;
}

static void require_predicate(Reader *reader, const json_t *predicate, Strings arguments,
                              const char *name) {
  const json_t *children = json_object_get(predicate, "children");
  if (!is_a(predicate, "And"))
    draft_require(reader->draft, predicate_meaning(reader, predicate, arguments, name));
  for (size_t i = 0; is_a(predicate, "And") && i < json_array_size(children); i++)
    require_predicate(reader, record_of(reader, json_array_get(children, i)), arguments, name);
}

static void require(Reader *reader, const json_t *constraint, Strings arguments) {
  const char *name = own_name(constraint);
  if (is_bound_by_name(reader, constraint))
    draft_require(reader->draft, draft_native(reader->draft, NULL, name, arguments));
  else
    require_predicate(reader, record_at(reader, constraint, "predicate"), arguments, name);
}

// Returns its subject. A constraint that the operation itself makes says nothing new.
static const char *constrained(Reader *reader, const char *subject, const json_t *value,
                               const json_t *declared) {
  const json_t *constraint = record_of(reader, value);
  if (value && !is_a(constraint, "Constraint"))
    draft_refuse(reader->draft, "%s in a source pattern", shown(value));
  if (constraint && constraint != declared)
    require(reader, constraint, (Strings){&subject, 1, 1});
  return subject;
}

// The value of a ConstantAttr, which is C++ too.
static const char *fixed_attribute(Reader *reader, const json_t *record) {
  Draft *draft = reader->draft;
  const char *value = text_at(record, is_a(record, "ConstantAttr") ? "value" : "symbol");
  if (!is_a(record, "ConstantAttr") || strstr(value, "::"))
    return draft_enumerator(draft, value);
  const json_t *type = record_at(reader, record_at(reader, record, "attr"), "valueType");
  char *end = NULL;
  strtod(value, &end);
  if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0)
    return value;
  if (end == value || end[strspn(end, "fuUlL")] || !own_name(type))
    return draft_native(draft, NULL, value, (Strings){0});
  return arena_format(draft->arena, "%.*s: %s", (int)(end - value), value,
                      draft_enumerator(draft, own_name(type)));
}

static bool is_fixed_attribute(const json_t *record) {
  return is_a(record, "ConstantAttr") || is_a(record, "EnumCase") ||
         is_a(record, "EnumAttrCaseInfo");
}

static const char *match_attribute(Reader *reader, Argument argument, const json_t *declared) {
  const json_t *record = record_of(reader, argument.value);
  if (is_fixed_attribute(record))
    return bind(reader, argument.symbol, fixed_attribute(reader, record));
  return constrained(reader, variable(reader, argument.symbol, true), argument.value, declared);
}

static const char *build(Reader *reader, Argument argument);
static const char *translate_operation(Reader *reader, Argument dag);

static const char *match_operand(Reader *reader, Argument argument, const json_t *declared) {
  if (!is_dag(argument.value))
    return constrained(reader, variable(reader, argument.symbol, false), argument.value, declared);
  Arguments inner = arguments_of(reader, argument.value);
  if (is_directive(argument.value, "ConstantLikeMatcher") && inner.count == 1)
    return bind(reader, argument.symbol, match_attribute(reader, inner.items[0], NULL));
  return translate_operation(reader, argument);
}

static const char *operation_name(const Reader *reader, const json_t *record) {
  return arena_format(reader->draft->arena, "%s.%s",
                      text_at(record_at(reader, record, "opDialect"), "name"),
                      text_at(record, "opName"));
}

// Takes out the directives. Those that give a type go to `types`.
static Arguments plain_arguments(Reader *reader, const json_t *dag, bool commutes,
                                 Arguments *types) {
  Arguments plain = {0}, all = arguments_of(reader, dag);
  LIST_EACH (argument, all) {
    Arguments inner = arguments_of(reader, argument->value);
    if (is_directive(argument->value, "either") && inner.count == 2) {
      uint32_t first = commutes ? 0 : reader->swaps >> MIN(reader->eithers, MOST_EITHERS) & 1;
      reader->eithers += !commutes;
      LIST_PUSH(reader->draft->arena, plain, inner.items[first]);
      LIST_PUSH(reader->draft->arena, plain, inner.items[!first]);
    } else if (is_directive(argument->value, "returnType")) {
      *types = inner;
    } else if (!is_directive(argument->value, "location")) {
      LIST_PUSH(reader->draft->arena, plain, *argument);
    }
  }
  return plain;
}

typedef struct {
  Strings modifiers, operands;
} Parts;

static void translate_argument(Reader *reader, const OpInfo *op, Argument formal, Argument actual,
                               Parts *parts) {
  Draft *draft = reader->draft;
  const json_t *declared = record_of(reader, formal.value);
  if (is_a(declared, "OpVariable"))
    declared = record_at(reader, declared, "constraint");
  const char *name = formal.symbol ? formal.symbol : "";
  if (is_a(declared, "TypeConstraint")) {
    LIST_PUSH(draft->arena, parts->operands,
              draft->in_target ? build(reader, actual) : match_operand(reader, actual, declared));
  } else if (!op || attribute_is_modifier(op, name)) {
    const char *text =
        draft->in_target ? build(reader, actual) : match_attribute(reader, actual, declared);
    LIST_PUSH(draft->arena, *(op ? &parts->modifiers : &parts->operands), text);
  } else if (draft->in_target) {
    const char *text = build(reader, actual);
    if (strcmp(text, "none") != 0 && !map_get_name(&draft->taken, text))
      draft_refuse(draft, "the attribute %s of %s", name, op->name);
  } else {
    const char *attribute = bind(reader, actual.symbol, draft_name(draft, name, true));
    LIST_PUSH(draft->arena, draft->opaque, attribute);
    constrained(reader, attribute, actual.value, declared);
  }
}

// What `returnType` takes: a value whose type is meant, or C++ that makes one.
static void give_types(Reader *reader, Strings results, Arguments types) {
  for (uint32_t i = 0; i < MIN(results.count, types.count); i++) {
    const char *code = json_string_value(types.items[i].value);
    draft_same_type(reader->draft, results.items[i],
                    code ? draft_native(reader->draft, NULL, code, (Strings){0})
                         : build(reader, types.items[i]));
  }
}

static const char *translate_operation(Reader *reader, Argument dag) {
  Draft *draft = reader->draft;
  const json_t *record = record_at(reader, dag.value, "operator");
  if (!is_a(record, "Op"))
    draft_refuse(draft, "%s where an operation belongs",
                 text_at(json_object_get(dag.value, "operator"), "printable"));
  const char *name = operation_name(reader, record);
  const OpInfo *op = is_constant_operation(name) ? NULL : draft_find_operation(draft, name);
  Arguments types = {0}, formals = arguments_of(reader, json_object_get(record, "arguments"));
  Arguments actuals =
      plain_arguments(reader, dag.value, op && op->traits & TRAIT_COMMUTATIVE, &types);
  if (actuals.count != formals.count || (!op && formals.count != 1))
    draft_refuse(draft, "%s with %u arguments, where it has %u", name, actuals.count,
                 formals.count);
  Parts parts = {0};
  for (uint32_t i = 0; i < formals.count; i++)
    translate_argument(reader, op, formals.items[i], actuals.items[i], &parts);
  if (!op)
    return bind(reader, dag.symbol, parts.operands.items[0]);
  const char *wish =
      dag.symbol ? arena_text(draft->arena, dag.symbol, stem_length(dag.symbol)) : NULL;
  const char *text = draft_operation(draft, op, parts.modifiers, parts.operands);
  if (wish || types.count || !draft->in_target)
    text = draft_define(draft, wish, text);
  Strings results = {0};
  draft_results(draft, op, text, &results);
  give_types(reader, results, types);
  return bind(reader, dag.symbol, text);
}

static Strings build_all(Reader *reader, const json_t *dag) {
  Strings texts = {0};
  Arguments arguments = plain_arguments(reader, dag, true, &(Arguments){0});
  LIST_EACH (argument, arguments)
    LIST_PUSH(reader->draft->arena, texts, build(reader, *argument));
  return texts;
}

static const char *call_native(Reader *reader, const json_t *record, Strings arguments) {
  const char *code = text_at(record, "expression");
  bool is_enumerator = strstr(code, "::") && !strpbrk(code, "($ ");
  return is_enumerator && !is_bound_by_name(reader, record)
             ? draft_enumerator(reader->draft, code)
             : draft_native(reader->draft, own_name(record), code, arguments);
}

static const char *build(Reader *reader, Argument argument) {
  const json_t *value = argument.value;
  const json_t *record =
      is_dag(value) ? record_at(reader, value, "operator") : record_of(reader, value);
  if (!value)
    return bound(reader, argument.symbol);
  if (is_fixed_attribute(record))
    return fixed_attribute(reader, record);
  if (is_a(record, "NativeCodeCall") && !is_dag(value))
    return call_native(reader, record,
                       argument.symbol
                           ? (Strings){&(const char *){bound(reader, argument.symbol)}, 1, 1}
                           : (Strings){0});
  if (is_a(record, "NativeCodeCall"))
    return bind(reader, argument.symbol, call_native(reader, record, build_all(reader, value)));
  if (is_directive(value, "replaceWithValue") && arguments_of(reader, value).count == 1)
    return build_all(reader, value).items[0];
  if (!is_dag(value))
    draft_refuse(reader->draft, "%s in a result pattern", shown(value));
  return translate_operation(reader, argument);
}

static Argument whole_dag(const json_t *dag) {
  return (Argument){dag, symbol_named(text_at(dag, "name"))};
}

static const OpInfo *operation_of(const Reader *reader, const json_t *dag) {
  const json_t *record = record_at(reader, dag, "operator");
  return is_a(record, "Op") ? op_named(operation_name(reader, record)) : NULL;
}

// The last values that the result patterns give take the place of the root's.
static void build_results(Reader *reader, const OpInfo *root) {
  Draft *draft = reader->draft;
  draft->in_target = true;
  const json_t *dags = json_object_get(reader->pattern, "resultPatterns");
  for (size_t i = 0; i < json_array_size(dags); i++) {
    Argument dag = whole_dag(json_array_get(dags, i));
    const char *text = build(reader, dag);
    const OpInfo *op = operation_of(reader, dag.value);
    if (op && operation_result_count(op) > 1 &&
        !(dag.symbol && dag.symbol[stem_length(dag.symbol)]))
      draft_results(draft, op, dag.symbol ? text : draft_define(draft, NULL, text),
                    &draft->results);
    else
      LIST_PUSH(draft->arena, draft->results, text);
  }
  while (draft->results.count > operation_result_count(root)) {
    if (strchr(draft->results.items[0], '('))
      draft_refuse(draft, "%s, whose result nothing uses", draft->results.items[0]);
    LIST_REMOVE(draft->results, 0);
  }
  if (draft->results.count < operation_result_count(root))
    draft_refuse(draft, "fewer values than %s has results", root->name);
}

static void write_pattern(Draft *draft, void *context) {
  Reader *reader = context;
  reader->draft = draft;
  if (json_array_size(json_object_get(reader->pattern, "supplementalPatterns")))
    draft_refuse(draft, "supplemental patterns");
  Argument source = whole_dag(json_object_get(reader->pattern, "sourcePattern"));
  const char *root = translate_operation(reader, source);
  draft->root = arena_text(draft->arena, root, strcspn(root, "["));
  if (!operation_of(reader, source.value))
    draft_refuse(draft, "a constant as the root");
  if (reader->eithers > MOST_EITHERS)
    draft_refuse(draft, "more than the limit of %d `either`", MOST_EITHERS);
  const json_t *constraints = json_object_get(reader->pattern, "constraints");
  for (size_t i = 0; i < json_array_size(constraints); i++) {
    Argument dag = whole_dag(json_array_get(constraints, i));
    Strings arguments = build_all(reader, dag.value);
    if (dag.symbol)
      LIST_PUSH(draft->arena, arguments, bound(reader, dag.symbol));
    require(reader, record_at(reader, dag.value, "operator"), arguments);
  }
  build_results(reader, operation_of(reader, source.value));
}

// The first place is that of the `def`. TableGen gives only the last part of a file's name.
static Rewrite place_of(Arena *arena, const char *file, const json_t *pattern) {
  const char *where = json_string_value(json_array_get(json_object_get(pattern, "!locs"), 0));
  const char *colon = where ? strrchr(where, ':') : NULL;
  Rewrite place = {.file = file, .line = colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0};
  if (colon && *where != '<')
    place.file = arena_text(arena, where, (size_t)(colon - where));
  place.name = own_name(pattern) ? arena_string(arena, own_name(pattern))
                                 : arena_format(arena, "line-%u", place.line);
  return place;
}

static int by_place(const void *a_pointer, const void *b_pointer) {
  const Rewrite *a = *(const Rewrite *const *)a_pointer, *b = *(const Rewrite *const *)b_pointer;
  int order = strcmp(a->file, b->file);
  return order                ? order
         : a->line != b->line ? (a->line < b->line ? -1 : 1)
                              : strcmp(a->name, b->name);
}

const char *import_tablegen(Arena *arena, const char *file, const char *json,
                            const NativeBindings *bindings, Rewrites *rewrites) {
  json_error_t error;
  json_t *records = json_loads(json, 0, &error);
  if (!records)
    return arena_format(arena, "%s: its records cannot be read: %s", file, error.text);
  const json_t *names = json_object_get(json_object_get(records, "!instanceof"), "Pattern");
  size_t count = json_array_size(names);
  uint32_t first = rewrites->count;
  for (size_t i = 0; i < count && count <= LIMIT_PATTERNS; i++) {
    const json_t *pattern = json_object_get(records, json_string_value(json_array_get(names, i)));
    for (uint32_t swaps = 0, orders = 1; swaps < orders; swaps++) {
      Reader reader = {records, pattern, .swaps = swaps};
      Rewrite place = place_of(arena, file, pattern);
      place.name = swaps ? arena_format(arena, "%s.order%u", place.name, swaps + 1) : place.name;
      draft_pattern(arena, bindings, place, write_pattern, &reader, rewrites);
      orders = LIST_LAST(*rewrites)->rule ? 1U << reader.eithers : orders;
    }
  }
  json_decref(records);
  if (count > LIMIT_PATTERNS)
    return arena_format(arena, "%s has more than the limit of %d patterns", file, LIMIT_PATTERNS);
  if (!count)
    return arena_format(arena, "%s holds no pattern", file);
  qsort(rewrites->items + first, rewrites->count - first, sizeof *rewrites->items, by_place);
  return NULL;
}
