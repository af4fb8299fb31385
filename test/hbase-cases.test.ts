import { shellCases } from './shell-cases.ts';

shellCases('hbase');
