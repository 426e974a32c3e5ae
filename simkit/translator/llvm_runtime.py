"""What every compiled game shares. Names after a `$` are offsets in the `Context`, and sizes."""

from string import Template

RUNTIME = Template(
    """
define void @passed(ptr %context, i32 %line) cold noinline {
  %count.at = getelementptr i8, ptr %context, i64 $trace_count
  %count = load i64, ptr %count.at
  %has_room = icmp ult i64 %count, $trace_room
  %has_line = icmp ne i32 %line, 0
  %is_kept = and i1 %has_room, %has_line
  br i1 %is_kept, label %keep, label %done
keep:
  %trace = getelementptr i8, ptr %context, i64 $trace
  %entry = getelementptr i32, ptr %trace, i64 %count
  store i32 %line, ptr %entry
  %more = add i64 %count, 1
  store i64 %more, ptr %count.at
  br label %done
done:
  ret void
}

define void @fail(ptr %context, ptr %error, i64 %number, i32 %line) cold noinline {
  store ptr %error, ptr %context
  %number.at = getelementptr i8, ptr %context, i64 $number
  store i64 %number, ptr %number.at
  call void @passed(ptr %context, i32 %line)
  ret void
}

; The innermost of the game's lines, or else 1.
define i32 @status(ptr %context) cold noinline {
  %count.at = getelementptr i8, ptr %context, i64 $trace_count
  %count = load i64, ptr %count.at
  %trace = getelementptr i8, ptr %context, i64 $trace
  %line = load i32, ptr %trace
  %has_line = icmp ne i64 %count, 0
  %status = select i1 %has_line, i32 %line, i32 1
  ret i32 %status
}

define i1 @must_stop(ptr %context) cold noinline {
  %ask.at = getelementptr i8, ptr %context, i64 $must_stop
  %ask = load ptr, ptr %ask.at
  %answer = call i64 %ask()
  %must = icmp ne i64 %answer, 0
  ret i1 %must
}

define i1 @is_stopped(ptr %context) alwaysinline {
  %alarm.at = getelementptr i8, ptr %context, i64 $alarm
  %alarm = load atomic i64, ptr %alarm.at monotonic, align 8
  %is_raised = icmp ne i64 %alarm, 0
  br i1 %is_raised, label %ask, label %calm
ask:
  %must = call i1 @must_stop(ptr %context)
  ret i1 %must
calm:
  ret i1 false
}

define i1 @has_stack(ptr %context) noinline {
  %mark = alloca i8
  %here = ptrtoint ptr %mark to i64
  %top.at = getelementptr i8, ptr %context, i64 $stack_top
  %known = load i64, ptr %top.at
  %top = call i64 @llvm.umax.i64(i64 %known, i64 %here)
  store i64 %top, ptr %top.at
  %used = sub i64 %top, %here
  %has = icmp ule i64 %used, $recursion
  ret i1 %has
}

; Python rounds down, and a processor towards 0. Dividing by -1 could trap.
define i64 @rest_of(i64 %one, i64 %other) alwaysinline {
  %is_minus_one = icmp eq i64 %other, -1
  %by = select i1 %is_minus_one, i64 1, i64 %other
  %rest = srem i64 %one, %by
  %signs = xor i64 %rest, %by
  %differ = icmp slt i64 %signs, 0
  %is_some = icmp ne i64 %rest, 0
  %is_off = and i1 %differ, %is_some
  %added = select i1 %is_off, i64 %by, i64 0
  %result = add i64 %rest, %added
  ret i64 %result
}

define i64 @quotient(i64 %one, i64 %other) alwaysinline {
  %is_minus_one = icmp eq i64 %other, -1
  %by = select i1 %is_minus_one, i64 1, i64 %other
  %near = sdiv i64 %one, %by
  %rest = srem i64 %one, %by
  %signs = xor i64 %rest, %by
  %differ = icmp slt i64 %signs, 0
  %is_some = icmp ne i64 %rest, 0
  %is_off = and i1 %differ, %is_some
  %less = zext i1 %is_off to i64
  %floor = sub i64 %near, %less
  %negated = sub i64 0, %one
  %result = select i1 %is_minus_one, i64 %negated, i64 %floor
  ret i64 %result
}

define i64 @mix(i64 %seed, i64 %index) alwaysinline {
  %next = add i64 %index, 1
  %stride = mul i64 %next, $step
  %a = add i64 %seed, %stride
  %a.high = lshr i64 %a, 30
  %b = xor i64 %a, %a.high
  %c = mul i64 %b, $first
  %c.high = lshr i64 %c, 27
  %d = xor i64 %c, %c.high
  %e = mul i64 %d, $second
  %e.high = lshr i64 %e, 31
  %bits = xor i64 %e, %e.high
  ret i64 %bits
}

define i64 @reversed_bytes(i64 %action) alwaysinline {
  %narrow = trunc i64 %action to i32
  %swapped = call i32 @llvm.bswap.i32(i32 %narrow)
  %wide = zext i32 %swapped to i64
  ret i64 %wide
}

define i64 @offset_in(ptr %place, ptr %root, i64 %size, i64 %base, i64 %otherwise) alwaysinline {
  %address = ptrtoint ptr %place to i64
  %start = ptrtoint ptr %root to i64
  %offset = sub i64 %address, %start
  %is_inside = icmp ult i64 %offset, %size
  %kept = add i64 %offset, %base
  %result = select i1 %is_inside, i64 %kept, i64 %otherwise
  ret i64 %result
}

define i64 @offset_of(ptr %place, ptr %state, ptr %rules, ptr %ledger) alwaysinline {
  %twice = mul i64 $span, 2
  %third = call i64 @offset_in(ptr %place, ptr %ledger, i64 $ledger, i64 %twice, i64 0)
  %second = call i64 @offset_in(ptr %place, ptr %rules, i64 $rules, i64 $span, i64 %third)
  %first = call i64 @offset_in(ptr %place, ptr %state, i64 $state, i64 0, i64 %second)
  ret i64 %first
}

define i64 @address_at(i64 %kept, ptr %state, ptr %rules, ptr %ledger) alwaysinline {
  %place = udiv i64 %kept, $span
  %offset = urem i64 %kept, $span
  %is_state = icmp eq i64 %place, 0
  %is_rules = icmp eq i64 %place, 1
  %other = select i1 %is_rules, ptr %rules, ptr %ledger
  %root = select i1 %is_state, ptr %state, ptr %other
  %start = ptrtoint ptr %root to i64
  %address = add i64 %start, %offset
  ret i64 %address
}

declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i32 @llvm.bswap.i32(i32)
declare double @llvm.sqrt.f64(double)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
"""
)

ENTRY = Template(
    """
define i32 @$name(ptr %result, ptr %context, i64 %w0, i64 %w1, i64 %w2, i64 %w3) {
  %w0.at = inttoptr i64 %w0 to ptr
  %w1.at = inttoptr i64 %w1 to ptr
  %w2.at = inttoptr i64 %w2 to ptr
  %w3.at = inttoptr i64 %w3 to ptr
  store i64 0, ptr %result
  %stopped = call i1 @is_stopped(ptr %context)
  br i1 %stopped, label %failed, label %go
go:
  %has_failed = call i1 $function(ptr %context, ptr %w0.at, ptr %w1.at, ptr %w2.at$given)
  br i1 %has_failed, label %failed, label %done
done:
  ret i32 0
failed:
  %status = call i32 @status(ptr %context)
  ret i32 %status
}
"""
)
"""Its first three words are the state, the rules and, if it has one, the ledger."""
