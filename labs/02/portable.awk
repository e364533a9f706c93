# SPDX-License-Identifier: GPL-2.0
# Read assembly for x86-64 or arm64, and find a 64-bit division outside the kernel's
# helpers, or a call that portable.c has marked.
/^[A-Za-z_][A-Za-z0-9_.]*:/ { name = $1; sub(/[.:].*/, "", name) }
($1 ~ /^i?divq$/ || ($1 ~ /^[su]div$/ && $2 ~ /^x/)) && name !~ /^div(64)?_[su]64/ { found = name }
$2 == "given_a_u64" { narrow = name }
END {
	print "1..1"
	if (found)
		print found "() uses % or / on a 64-bit number, which a 32-bit kernel may not link; use hanoi_mod3()"
	if (narrow)
		print narrow "() gives a u64 to a function such as __ffs(), whose long has 32 bits in a 32-bit kernel; use __ffs64() or fls64()"
	print (found narrow ? "not ok" : "ok") " 1"
}
