package serve

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
)

// MaxJobs is how many jobs a conversation keeps. One that has ended makes way for a new one.
const MaxJobs = 16

// StartJob runs code beside the conversation, with its present directory and environment but none of its definitions.
func (c *Conversation) StartJob(request Request) (*Call, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return nil, errClosed()
	}
	if len(c.jobs) == MaxJobs {
		oldest := slices.IndexFunc(c.jobs, (*Call).isDone)
		if oldest < 0 {
			return nil, diag.New(diag.BadState, "%d jobs are running already", MaxJobs).WithHint("stop one first")
		}
		c.jobs = slices.Delete(c.jobs, oldest, oldest+1)
	}
	output := newOutput()
	session, err := c.session.Fork(output.writer(stdout), output.writer(stderr))
	if err != nil {
		return nil, err
	}
	c.started++
	job := newCall(c.ctx, output, request)
	job.ID, c.jobs = fmt.Sprint("j", c.started), append(c.jobs, job)
	c.running.Go(func() {
		closeSession := sync.OnceValue(session.Close)
		defer closeSession() //nolint:errcheck // for a job that was stopped before it ran
		job.finish(job.run(func(ctx context.Context, script ish.Script) (ish.Value, error) {
			value, err := session.Run(ctx, script)
			return value, cmp.Or(err, closeSession())
		}))
	})
	return job, nil
}

// Job finds a job by its ID.
func (c *Conversation) Job(id string) (*Call, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var ids []string
	for _, job := range c.jobs {
		if job.ID == id {
			return job, nil
		}
		ids = append(ids, job.ID)
	}
	e := diag.New(diag.NotFound, "there is no job %q", id)
	if ids == nil {
		return nil, e.WithHint("none has been started")
	}
	return nil, e.WithHint("the jobs are %v", ids)
}

func (c *Call) isDone() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}
