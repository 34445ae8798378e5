//! The parts of the next reader.
#![allow(dead_code)]

mod blocks;
mod crash;
mod edges;
mod grid;
mod lines;
mod notation;
mod phrase;
mod reading;
mod row;
mod rows;
mod squares;
mod vector;
mod words;
