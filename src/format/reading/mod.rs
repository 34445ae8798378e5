//! The parts of the next reader.
#![allow(dead_code)]

mod blocks;
mod choose;
mod crash;
mod edges;
mod fates;
mod file;
mod grid;
mod lines;
mod names;
mod notation;
mod phrase;
mod reading;
mod row;
mod rows;
mod squares;
mod vector;
mod words;
