# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034,SC2154 # scripts/lab.sh reads this.
title='a deadlock in waiting, with lockdep'
work_on=module/

starter() {
	between module/device.c $'/*\n * Guards the two' 'static struct hanoi_plan *device_plan' \
		$'/* Guards the two variables below. */\nstatic DEFINE_MUTEX(device_lock);\n'
	cat >>module/device.c <<-'EOT'

		/* Keep the puzzle and the numbering from changing, until hanoi_device_thaw(). */
		void hanoi_device_freeze(void)
		{
	EOT
	printf '\tmutex_lock(&device_lock);\n}\n\nvoid hanoi_device_thaw(void)\n{\n\tmutex_unlock(&device_lock);\n}\n' \
		>>module/device.c
	swap module/device.h $'\n#endif' $'void hanoi_device_freeze(void);\nvoid hanoi_device_thaw(void);\n\n#endif'
	between module/file.c $'\tssize_t ret;\n' $'\treturn ret;' '	ssize_t ret = -ERESTARTSYS;

	/* The bytes of one read must all belong to one puzzle. */
	hanoi_device_freeze();
	if (!mutex_lock_interruptible(&hf->lock)) {
		ret = copy_text(&hf->stream, &iocb->ki_pos, to);
		mutex_unlock(&hf->lock);
	}
	hanoi_device_thaw();
'
}

checks=(
	'0|the driver still works|read.two_disks_to_the_letter open write.ways_to_write_eight'
	'50|a stalled reader blocks no other open file|race.a_stalled_reader_blocks_no_other_file'
	'50|lockdep is content under random calls|model race.each_of_64_processes_gets_its_own'
	'0|no read is torn|race.threads_never_see_a_mixture'
)
