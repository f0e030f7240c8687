//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A sample is one run of one tool.
type sample struct {
	time    time.Duration
	peakMB  float64
	checked string // the tool's last line, and what the server saw
}

// An observer says what a server has seen since it was last asked.
type observer func() string

func measure(argv []string, observe observer) (sample, error) {
	// A file keeps this process out of the measurement, and small: a child's peak starts at its parent's.
	output, err := os.CreateTemp("", "bench")
	if err != nil {
		return sample{}, err
	}
	defer os.Remove(output.Name())
	defer output.Close()
	tool := exec.Command(argv[0], argv[1:]...)
	tool.Stdout = output
	began := time.Now()
	if err := tool.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return sample{}, err
	}
	s := sample{time: time.Since(began), peakMB: float64(tool.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
	if s.checked = lastLine(output); argv[0] == "muffet" {
		s.checked = "no summary"
	}
	if argv[0] == *linkvet && !strings.Contains(s.checked, "checked") {
		return s, fmt.Errorf("%s made no report: %v", argv, tool.ProcessState)
	}
	if observe != nil {
		s.checked += "; " + observe()
	}
	return s, nil
}

func lastLine(f *os.File) string {
	size, _ := f.Seek(0, io.SeekEnd)
	tail := make([]byte, min(size, 300))
	n, _ := f.ReadAt(tail, size-int64(len(tail)))
	tail = bytes.TrimSpace(tail[:n])
	return string(tail[bytes.LastIndexByte(tail, '\n')+1:])
}

// compare runs linkvet and, if it is on PATH, a peer, in alternating pairs. It
// prints their medians and returns linkvet's.
func compare(title string, observe observer, args []string, peer ...string) (sample, error) {
	fmt.Println(title)
	tools := [][]string{append([]string{*linkvet}, args...)}
	if len(peer) > 0 {
		if _, err := exec.LookPath(peer[0]); err == nil {
			tools = append(tools, peer)
		} else {
			fmt.Printf("  %s is not on PATH\n", peer[0])
		}
	}
	samples := make([][]sample, len(tools))
	for range *rounds {
		for i, argv := range tools {
			s, err := measure(argv, observe)
			if err != nil {
				return s, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	var medians []sample
	for i, all := range samples {
		slices.SortFunc(all, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
		m := all[len(all)/2]
		medians = append(medians, m)
		fmt.Printf("  %-8s %8.3f s %6.0f MB  %s\n", filepath.Base(tools[i][0]), m.time.Seconds(), m.peakMB, m.checked)
	}
	if ours := medians[0]; len(medians) == 2 {
		fmt.Printf("  %.1f times as fast, in %.2f of the memory\n", float64(medians[1].time)/float64(ours.time), ours.peakMB/medians[1].peakMB)
	}
	return medians[0], nil
}

// inTempDir writes files to a new directory, which lasts while work runs.
func inTempDir(write func(add addFile), work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	buffer := bufio.NewWriter(nil)
	write(func(name string, content func(io.Writer)) {
		f, createErr := os.Create(filepath.Join(dir, name))
		if err = cmp.Or(err, createErr); createErr == nil {
			buffer.Reset(f)
			content(buffer)
			err = cmp.Or(err, buffer.Flush(), f.Close())
		}
	})
	if err != nil {
		return err
	}
	return work(dir)
}

// background starts a program, and returns what ends it and its standard error.
func background(argv ...string) (stop func(), messages io.Reader, err error) {
	program := exec.Command(argv[0], argv[1:]...)
	if messages, err = program.StderrPipe(); err == nil {
		err = program.Start()
	}
	return func() {
		_ = program.Process.Kill() // it may have ended by itself
		_ = program.Wait()
	}, messages, err
}

// awaitPort gives a server that was just started time to listen.
func awaitPort(address string) {
	for range 250 {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}
