// Structured control flow means the branches that it stands for. Each block is visited once: it is
// cut at its first operation with regions, and the regions and the rest are visited in turn.
#include "oracle/ir/edit.h"
#include "oracle/read/cir/parts.h"

typedef enum {
  SCOPE,
  IF,
  WHILE,
  DO,
  FOR,
  SWITCH,
  CASE,
  YIELD,
  CONDITION,
  BREAK,
  CONTINUE,
  TRAP
} Shape;

static const char *left_unflattened(const Function *function, const Instr *instr) {
  (void)function, (void)instr;
  return "it has semantics only in a cir.func";
}

#define ROW(name, shape) {name, .variant = shape, .verify = left_unflattened}
static const OpInfo rows[] = {
    ROW("cir.scope", SCOPE),         ROW("cir.if", IF),       ROW("cir.ternary", IF),
    ROW("cir.while", WHILE),         ROW("cir.do", DO),       ROW("cir.for", FOR),
    ROW("cir.switch", SWITCH),       ROW("cir.case", CASE),   ROW("cir.yield", YIELD),
    ROW("cir.condition", CONDITION), ROW("cir.break", BREAK), ROW("cir.continue", CONTINUE),
    ROW("cir.trap", TRAP),
};

const OpInfo *cir_structured_row(const char *name) {
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    if (strcmp(rows[i].name, name) == 0)
      return &rows[i];
  return NULL;
}

// Where the terminators of a region go. The entry block stands for nowhere, as the verifier
// refuses a branch to it.
typedef struct {
  BlockId on_yield; // also where a cir.condition that holds goes
  BlockId on_break; // also where one that fails goes
  BlockId on_continue;
  Instr *dispatch; // the cir.switch.flat that cases add themselves to
} Exits;

typedef struct {
  BlockId block;
  Exits exits;
} Visit;

typedef struct {
  MlirReader *reader;
  Function *function;
  LIST(Visit) queue;
  Map queued;
} Flattener;

static void enqueue(Flattener *flattener, BlockId block, Exits exits) {
  if (map_get(&flattener->queued, &block, sizeof block))
    return;
  map_put(flattener->reader->scratch, &flattener->queued, &block, sizeof block, flattener);
  LIST_PUSH(flattener->reader->scratch, flattener->queue, (Visit){block, exits});
}

static void enqueue_region(Flattener *flattener, BlockId entry, Exits exits, BlockId on_yield) {
  exits.on_yield = on_yield;
  enqueue(flattener, entry, exits);
}

// Makes `instr` a branch that passes on its operands.
static void become_jump(Function *function, Instr *instr, BlockId to) {
  instr->op = op_named("cir.br");
  instr_add_successor(function, instr, to, instr->operands.items, instr->operands.count);
  instr->operands.count = 0;
}

static void become_choice(Function *function, Instr *instr, BlockId then, BlockId otherwise) {
  instr->op = op_named("cir.brcond");
  instr_add_successor(function, instr, then, NULL, 0);
  instr_add_successor(function, instr, otherwise, NULL, 0);
}

// Moves what follows an instruction to a new block, whose parameters are its results.
static BlockId cut_after(Function *function, BlockId block, uint32_t position) {
  BlockId after = function_add_block(function, NULL);
  Block *head = &function->blocks.items[block], *tail = &function->blocks.items[after];
  Instr *instr = head->instrs.items[position];
  tail->instrs.items = head->instrs.items + position + 1;
  tail->instrs.count = tail->instrs.capacity = head->instrs.count - position - 1;
  head->instrs.count = head->instrs.capacity = position + 1;
  tail->parameters = instr->results;
  instr->results = (ValueIds){0};
  LIST_EACH (parameter, tail->parameters)
    value_of(function, *parameter)->instr = NULL;
  return after;
}

static void flatten_loop(Flattener *flattener, Instr *instr, Exits exits, BlockId after) {
  const BlockId *regions = instr->regions.items;
  bool body_leads = instr->op->variant == DO;
  BlockId test = regions[body_leads], body = regions[!body_leads];
  exits.on_break = after;
  exits.on_continue = instr->op->variant == FOR ? regions[2] : test;
  enqueue_region(flattener, test, exits, body);
  enqueue_region(flattener, body, exits, exits.on_continue);
  enqueue_region(flattener, exits.on_continue, exits, test);
  become_jump(flattener->function, instr, regions[0]);
}

// A case falls through into whatever follows it.
static void flatten_case(Flattener *flattener, Instr *instr, Exits exits, BlockId after) {
  BlockId entry = instr->regions.items[0];
  if (!instr->operands.count)
    exits.dispatch->successors.items[0].block = entry;
  LIST_EACH (label, instr->operands) {
    LIST_PUSH(flattener->reader->arena, exits.dispatch->operands, *label);
    instr_add_successor(flattener->function, exits.dispatch, entry, NULL, 0);
  }
  instr->operands.count = 0;
  enqueue_region(flattener, entry, exits, after);
  become_jump(flattener->function, instr, entry);
}

static bool has_its_regions(const Instr *instr) {
  static const uint32_t counts[] = {[SCOPE] = 1, [IF] = 2,     [WHILE] = 2, [DO] = 2,
                                    [FOR] = 3,   [SWITCH] = 1, [CASE] = 1};
  return instr->regions.count == counts[instr->op->variant] ||
         (instr->op->variant == IF && instr->regions.count == 1);
}

static void flatten_regions(Flattener *flattener, Instr *instr, Exits exits, BlockId after) {
  if (!has_its_regions(instr) || (instr->op->variant == CASE && !exits.dispatch))
    mlir_unsupported(flattener->reader, "%s with these regions", instr->op->name);
  BlockId first = instr->regions.items[0];
  BlockId second = instr->regions.count > 1 ? instr->regions.items[1] : after;
  switch ((Shape)instr->op->variant) {
  case SCOPE:
    enqueue_region(flattener, first, exits, after);
    become_jump(flattener->function, instr, first);
    break;
  case IF:
    enqueue_region(flattener, first, exits, after);
    enqueue_region(flattener, second, exits, after);
    become_choice(flattener->function, instr, first, second);
    break;
  case SWITCH:
    enqueue(flattener, first, (Exits){after, after, exits.on_continue, instr});
    instr->op = op_named("cir.switch.flat");
    instr_add_successor(flattener->function, instr, after, NULL, 0);
    break;
  case CASE:
    flatten_case(flattener, instr, exits, after);
    break;
  default:
    flatten_loop(flattener, instr, exits, after);
  }
  instr->regions.count = 0;
}

static void flatten_terminator(Function *function, Instr *instr, Exits exits) {
  Shape shape = (Shape)instr->op->variant;
  if (shape == CONDITION)
    become_choice(function, instr, exits.on_yield, exits.on_break);
  else
    become_jump(function, instr,
                shape == YIELD   ? exits.on_yield
                : shape == BREAK ? exits.on_break
                                 : exits.on_continue);
}

static void flatten_block(Flattener *flattener, Visit visit) {
  Function *function = flattener->function;
  for (uint32_t i = 0; i < function->blocks.items[visit.block].instrs.count; i++) {
    Instr *instr = function->blocks.items[visit.block].instrs.items[i];
    LIST_EACH (successor, instr->successors)
      enqueue(flattener, successor->block, visit.exits);
    if (!cir_structured_row(instr->op->name)) {
      if (instr->regions.count)
        mlir_unsupported(flattener->reader, "%s with a region in a cir.func", instr->op->name);
    } else if (instr->op->variant == TRAP) {
      instr->op = op_named("cir.call");
      mlir_call_trap(flattener->reader, instr);
      cursor_emit(&(Cursor){function, visit.block, i + 1}, "cir.unreachable", NULL, NULL, 0);
    } else if (instr->op->variant >= YIELD) {
      flatten_terminator(function, instr, visit.exits);
    } else {
      BlockId after = cut_after(function, visit.block, i);
      enqueue(flattener, after, visit.exits);
      flatten_regions(flattener, instr, visit.exits, after);
    }
  }
}

void cir_flatten(MlirReader *reader, Function *function) {
  Flattener flattener = {reader, function};
  enqueue(&flattener, 0, (Exits){0});
  for (uint32_t i = 0; i < flattener.queue.count; i++)
    flatten_block(&flattener, flattener.queue.items[i]);
  function_drop_unreachable(function);
}
