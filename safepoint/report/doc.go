// Package report reads pause logs, ajvm's and HotSpot's, and summarises them for a terminal, a program or a browser.
//
// A log is read once, a line at a time, in memory that does not grow with its length. A reader for each
// format turns lines into pauses, figures gathers them, and a Summary is what the three outputs show.
package report
