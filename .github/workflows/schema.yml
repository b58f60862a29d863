name: Schema

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  generated-code:
    name: Generated code is current, and both hash constants agree
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: node scripts/generate.mjs --check
