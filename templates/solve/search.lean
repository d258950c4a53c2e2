import Help
import Searcher

def GenLean.Solver.entry := GenLean.Solver.main _root_.{{ model }} GenLean.Solved.help {
  level := {{ level }}
  first := nat_lit {{ first }}
  recorded := {{ recorded }}
  searchMoves := {{ search_moves }}
  proofMoves := {{ proof_moves }} }

def main := GenLean.Solver.entry

