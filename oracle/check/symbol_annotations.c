// Reads @llvm.global.annotations back, and compares it with the source's annotations in any order.
#include "oracle/check/symbol_parts.h"
#include "oracle/print/mlir/printer.h"
#include "oracle/support/text.h"

static const char metadata_section[] = "llvm.metadata";

typedef struct {
  SymbolCheck *check;
  const Module *target;
  bool knows_files; // whether the source says which file each annotation is from
  Map shared;       // the symbol of each string and argument list so far, by use and contents
} Table;

static const char *spell_string(Arena *arena, const char *bytes, size_t size) {
  Text text;
  mlir_print_string(text_begin(&text), bytes, size);
  return text_finish(&text, arena);
}

static const char *spell_integer(Arena *arena, const Constant *number) {
  return number->kind == CONSTANT_BITS && number->type->kind == TYPE_INT
             ? arena_format(arena, "%s : i%u", bits_decimal(arena, number->bits, true),
                            number->type->width)
             : "no integer";
}

static const char *append(Arena *arena, const char *list, const char *item) {
  return arena_format(arena, "%s%s%s", list, *list ? ", " : "", item);
}

static const char *spell_entry(const Table *table, const char *subject, const char *name,
                               const char *file, const char *line, const char *arguments) {
  return arena_format(table->check->arena, "@%s %s(%s) at line %s%s%s", subject, name, arguments,
                      line, table->knows_files ? " of " : "", table->knows_files ? file : "");
}

static const char *spell_source(const Table *table, const Annotation *annotation) {
  Arena *arena = table->check->arena;
  const char *arguments = "";
  LIST_EACH (argument, annotation->arguments) {
    const char *bytes = cir_bytes_of(arena, *argument);
    arguments = append(arena, arguments,
                       bytes ? spell_string(arena, bytes, (*argument)->type->count)
                             : spell_integer(arena, *argument));
  }
  return spell_entry(
      table, annotation->subject, spell_string(arena, annotation->name, strlen(annotation->name)),
      spell_string(arena, annotation->file, strlen(annotation->file)),
      spell_integer(arena, constant_int(arena, type_int(32), annotation->line)), arguments);
}

// The defined global that a field points to the start of, or NULL.
static const Global *pointee(const Table *table, const Constant *field) {
  const Global *global = field->kind == CONSTANT_ADDRESS && !field->offset
                             ? module_global(table->target, field->symbol)
                             : NULL;
  if (global && global->unsupported)
    leave_undecided(table->check, VERDICT_UNSUPPORTED, global->unsupported);
  return global && !global->unsupported && global->initialiser ? global : NULL;
}

// Equal contents of one use are one private constant. Only argument strings are not metadata.
static void check_shared(Table *table, const Global *global, const char *use, const char *contents,
                         const char *section) {
  SymbolCheck *check = table->check;
  const char *key = arena_format(check->arena, "the %s %s", use, contents);
  const char *first = map_get_name(&table->shared, key);
  if (!first)
    map_put_name(check->arena, &table->shared, key, global->name);
  expect_same(check, key, first ? first : global->name, global->name);
  expect_same(check, key, arena_format(check->arena, "private constant in section %s", section),
              arena_format(check->arena, "%s %s in section %s",
                           linkage_spelling(global->symbol.linkage),
                           global->is_constant ? "constant" : "variable",
                           global->symbol.section ? global->symbol.section : "none"));
}

static const char *read_string(Table *table, const Constant *field, bool is_argument) {
  Arena *arena = table->check->arena;
  const Global *global = pointee(table, field);
  const char *bytes = global ? cir_bytes_of(arena, global->initialiser) : NULL;
  if (!bytes || !global->type->count || bytes[global->type->count - 1])
    return "no terminated string";
  const char *string = spell_string(arena, bytes, global->type->count - 1);
  check_shared(table, global, is_argument ? "argument" : "string", string,
               is_argument ? "none" : metadata_section);
  return string;
}

static const char *read_arguments(Table *table, const Constant *field) {
  Arena *arena = table->check->arena;
  if (field->kind == CONSTANT_ZERO)
    return "";
  const Global *global = pointee(table, field);
  if (!global || global->type->kind != TYPE_STRUCT || !global->type->count)
    return "no struct of arguments";
  const char *list = "";
  for (uint64_t i = 0; i < global->type->count; i++) {
    const Constant *argument = constant_member(arena, global->initialiser, i);
    list = append(arena, list,
                  argument->type->kind == TYPE_POINTER ? read_string(table, argument, true)
                                                       : spell_integer(arena, argument));
  }
  check_shared(table, global, "arguments", list, metadata_section);
  return list;
}

static const char *read_entry(Table *table, const Constant *entry) {
  Arena *arena = table->check->arena;
  if (entry->type->kind != TYPE_STRUCT || entry->type->count != 5)
    return "no struct of five fields";
  const Constant *subject = constant_member(arena, entry, 0);
  const char *name = read_string(table, constant_member(arena, entry, 1), false);
  const char *file = read_string(table, constant_member(arena, entry, 2), false);
  const char *arguments = read_arguments(table, constant_member(arena, entry, 4));
  return spell_entry(table,
                     subject->kind == CONSTANT_ADDRESS && !subject->offset ? subject->symbol : "?",
                     name, file, spell_integer(arena, constant_member(arena, entry, 3)), arguments);
}

// Reads at most `most` entries.
static Strings read_table(Table *table, const Global *global, uint64_t most) {
  SymbolCheck *check = table->check;
  Strings entries = {0};
  if (!global || !global->initialiser || global->type->kind != TYPE_ARRAY)
    return entries;
  expect_same(check, "linkage", "appending", linkage_spelling(global->symbol.linkage));
  expect_same(check, "section", metadata_section,
              global->symbol.section ? global->symbol.section : "none");
  for (uint64_t i = 0; i < MIN(global->type->count, most); i++)
    LIST_PUSH(check->arena, entries,
              read_entry(table, constant_member(check->arena, global->initialiser, i)));
  return entries;
}

// NULL if all that the source may have annotated has semantics.
static const char *first_unsupported(const Module *source) {
  LIST_EACH (function, source->functions)
    if ((*function)->unsupported && strstr((*function)->verbatim, "annotations"))
      return (*function)->unsupported;
  LIST_EACH (global, source->globals)
    if ((*global)->unsupported && strstr((*global)->verbatim, "annotations"))
      return (*global)->unsupported;
  return NULL;
}

void check_annotations(SymbolCheck *check, const Module *source, const Module *target) {
  const Global *global = module_global(target, CIR_ANNOTATION_TABLE);
  const char *unsupported =
      global && global->unsupported ? global->unsupported : first_unsupported(source);
  if (unsupported) {
    leave_undecided(check, VERDICT_UNSUPPORTED, unsupported);
    return;
  }
  Table table = {check, target, .knows_files = true};
  LIST_EACH (annotation, source->annotations)
    table.knows_files &= strcmp(annotation->file, CIR_UNNAMED_FILE) != 0;
  Strings expected = {0};
  LIST_EACH (annotation, source->annotations)
    if (cir_annotation_applies(source, annotation))
      LIST_PUSH(check->arena, expected, spell_source(&table, annotation));
  Strings found = read_table(&table, global, expected.count + 1);
  if (check->result.verdict == VERDICT_PROVED)
    expect_same_items(check, "an annotation", expected, found);
}
