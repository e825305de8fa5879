// Package report reads pause logs, ajvm's and HotSpot's, and summarises them for a terminal, a program or a browser.
//
// A log is read once, a line at a time, in memory that does not grow with its length. The readers (text.go, json.go)
// turn lines into pauses, and summary.go keeps what the three outputs show.
package report
