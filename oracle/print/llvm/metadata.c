// Metadata, as oracle/ir/attribute_table.c lists it. What is about a value stands in its line, and
// the rest in numbered nodes at the end of the module.
#include "oracle/print/llvm/printer.h"

#include "oracle/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

uint32_t first_free_node(const Module *module) {
  uint32_t number = 0;
  for (const char *at = module->verbatim_epilogue; at && *at; at += strcspn(at, "\n")) {
    at += *at == '\n';
    if (*at == '!')
      number = MAX(number, (uint32_t)strtoul(at + 1, NULL, 10) + 1);
  }
  return number;
}

// Ends the text of a node's operands. One that is `distinct` gets itself as a first operand.
static const char *node_of(LlvmPrinter *printer, Text *text, bool is_distinct) {
  const char *operands = text_finish(text, &printer->scratch);
  const char *key =
      is_distinct ? arena_format(&printer->scratch, "%s in %s", operands, printer->function->name)
                  : operands;
  const char *name = map_get_name(&printer->node_names, key);
  if (name)
    return name;
  Arena *arena = &printer->arena;
  name = arena_format(arena, "!%u", printer->next_node++);
  map_put_name(arena, &printer->node_names, key, name);
  LIST_PUSH(arena, printer->nodes,
            is_distinct ? arena_format(arena, "%s = distinct !{%s, %s}\n", name, name, operands)
                        : arena_format(arena, "%s = !{%s}\n", name, operands));
  return name;
}

static void print_string(FILE *out, const char *text) {
  fputc('!', out);
  print_llvm_string(out, text);
}

static const char *type_node(LlvmPrinter *printer, const TypeNode *type) {
  const char *name = map_get(&printer->type_names, &type, sizeof(const TypeNode *));
  if (name)
    return name;
  Text text;
  print_string(text_begin(&text), type->name);
  for (uint64_t i = 0; i < type->count; i++)
    fprintf(text.stream, ", %s, i64 %" PRIu64, type_node(printer, type->members[i].type),
            type->members[i].offset);
  name = node_of(printer, &text, false);
  map_put(&printer->arena, &printer->type_names, &type, sizeof(const TypeNode *), name);
  return name;
}

static const char *tag_node(LlvmPrinter *printer, const TypeTag *tag, bool is_immutable) {
  const char *base = type_node(printer, tag->base);
  Text text;
  fprintf(text_begin(&text), "%s, %s, i64 %" PRIu64 "%s", base, type_node(printer, tag->access),
          tag->offset, is_immutable ? ", i64 1" : "");
  return node_of(printer, &text, false);
}

static const char *field_list(LlvmPrinter *printer, const Aliasing *aliasing) {
  Text text;
  FILE *out = text_begin(&text);
  for (uint32_t i = 0; i < aliasing->field_count; i++) {
    const TaggedField *field = &aliasing->fields[i];
    fprintf(out, "%si64 %" PRIu64 ", i64 %" PRIu64 ", %s", i ? ", " : "", field->offset,
            field->size, field->tag ? tag_node(printer, field->tag, false) : "null");
  }
  return node_of(printer, &text, false);
}

static const char *scope_node(LlvmPrinter *printer, const Scope *scope) {
  Text text;
  print_string(text_begin(&text), scope->domain);
  const char *domain = node_of(printer, &text, true);
  fprintf(text_begin(&text), "%s, ", domain);
  print_string(text.stream, scope->name);
  return node_of(printer, &text, true);
}

const char *llvm_scope_list(LlvmPrinter *printer, Scopes scopes) {
  Text text;
  FILE *out = text_begin(&text);
  for (uint32_t i = 0; i < scopes.count; i++)
    fprintf(out, "%s%s", i ? ", " : "", scope_node(printer, scopes.items[i]));
  return node_of(printer, &text, false);
}

// Only a load can say !invariant.load; any other access says it in its tag.
static void print_aliasing(LlvmPrinter *printer, const Aliasing *aliasing, Place place) {
  Aliasing left = *aliasing;
  for (const AttributeRow *row; (row = attribute_take(RECORD_ALIASING, &left, place));) {
    const char *node = "!{}";
    if (row->kind == FIELD_TAG)
      node = tag_node(printer, aliasing->tag, left.is_invariant);
    else if (row->kind == FIELD_TAGGED_FIELDS)
      node = field_list(printer, aliasing);
    else if (row->kind == FIELD_SCOPES)
      node = llvm_scope_list(printer, ATTRIBUTE_FIELD(Scopes, row, aliasing));
    fprintf(printer->out, ", %s %s", row->name, node);
  }
}

static void print_promises(FILE *out, const ValueAttributes *value, Place place) {
  ValueAttributes left = *value;
  for (const AttributeRow *row; (row = attribute_take(RECORD_VALUE, &left, place));) {
    fprintf(out, ", %s !{", row->name);
    if (row->kind == FIELD_NUMBER)
      fprintf(out, "i64 %" PRIu64, ATTRIBUTE_FIELD(uint64_t, row, value));
    for (uint32_t i = 0; row->kind == FIELD_RANGES && i < 2 * value->range_count; i++) {
      Bits bound = i % 2 ? value->ranges[i / 2].high : value->ranges[i / 2].low;
      fprintf(out, "%si%u ", i ? ", " : "", bound.width);
      bits_print(out, bound, true);
    }
    fputc('}', out);
  }
}

static void print_loop(LlvmPrinter *printer, CallAttributes left) {
  const AttributeRow *row = attribute_take(RECORD_CALL, &left, IN_LOOP);
  if (!row)
    return;
  Text text;
  fprintf(text_begin(&text), "!{!\"%s\"}", row->name);
  fprintf(printer->out, ", !llvm.loop %s", node_of(printer, &text, true));
}

void print_llvm_metadata(LlvmPrinter *printer, const Instr *instr) {
  const CallAttributes *attributes = instr->attributes;
  if (!attributes || instr_is(instr, "llvm.intr.experimental.noalias.scope.decl"))
    return;
  Place place = instr_is(instr, "llvm.load") ? AT_LOAD : AT_CALL;
  if (place == AT_LOAD || attributes->result.range_count > 1)
    print_promises(printer->out, &attributes->result, place);
  if (attributes->aliasing)
    print_aliasing(printer, attributes->aliasing, place);
  if (op_is_terminator(instr->op))
    print_loop(printer, *attributes);
}
