package supervisor

import (
	"os"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// On Windows the deadline and the cap on output are the only limits.
func startConfined(cmd *exec.Cmd) error {
	_ = joinJob() // without a job, the engine still ends at its deadline
	return cmd.Start()
}

// joinJob puts this process into a job object, which its children inherit. When
// this process ends, in whatever way, Windows kills all that is left in the job.
var joinJob = sync.OnceValue(func() error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
})

// awaitParentsEnd returns once the process that started us is gone. Getppid does
// not change on Windows, but any process can be waited for.
func awaitParentsEnd() {
	if parent, err := os.FindProcess(os.Getppid()); err == nil {
		if _, err := parent.Wait(); err == nil {
			return
		}
	}
	select {} // a parent that cannot be watched must not count as gone
}
